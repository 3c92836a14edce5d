"""The pretrained language model of English that `--polish` ranks translations with."""
