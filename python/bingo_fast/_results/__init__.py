"""What odds and runs give, and the statistics that follow from it."""
