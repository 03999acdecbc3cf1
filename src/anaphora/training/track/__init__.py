"""Training the state tracker."""
