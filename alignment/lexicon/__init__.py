"""What is known of words before any corpus: JMdict, inflection, word vectors, romaji."""
