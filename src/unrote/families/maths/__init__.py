"""Mathematics with worked solutions, in a folder for each branch."""
