"""The hierarchical decoder: translation options, features, chart search and output."""
