"""Links text with a trained model: decoding, constraints and explanations."""
