"""What the solver tells a person: advice, reviews and explanations."""
