"""One module for each way of writing cells. Each gives a `Sheet`, and cuts no patterns."""
