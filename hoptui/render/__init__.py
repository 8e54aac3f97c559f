"""Pure functions from arrays and views to styled lines and images, for every face."""
