"""What a match is played by: its options, and each skill, ailment and kind of panel as one entry of data."""
