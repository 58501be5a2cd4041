"""What a run shows: figures, findings, the HTML page and exports."""
