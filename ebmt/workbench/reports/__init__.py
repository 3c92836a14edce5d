"""What a base holds, written out for people."""
