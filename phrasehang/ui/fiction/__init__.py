"""The screens of Fiction."""
