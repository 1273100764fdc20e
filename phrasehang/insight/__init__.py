"""Looking inside the solver: call graphs, and why a phrase is hard."""
