"""The two baselines of the Scalar Anaphora paper. Each grades the links that a document already has."""
