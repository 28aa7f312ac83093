"""The forms in which a solver is offered a maze. Each notes what the solver looks at."""
