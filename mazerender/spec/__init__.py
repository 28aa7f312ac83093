"""What the user asks for, typed and checked. Nothing here loads numpy or Pillow."""
