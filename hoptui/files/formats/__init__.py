"""One module for each way of writing cells. Each gives a `Sheet`, and decides no shape."""
