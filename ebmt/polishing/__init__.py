"""Polishing: a pretrained model of English chooses among the decoder's translations."""
