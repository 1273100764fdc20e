"""Classes and their lessons: the roster, the entries, what a pupil plays next, and the marks."""
