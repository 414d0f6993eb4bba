"""Where will the white be? The best stroke, breaks and heatmaps."""
