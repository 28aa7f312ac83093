"""Blocks that measure and place themselves, from which every scene is composed."""
