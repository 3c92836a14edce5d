"""What one layer of a stack lends the generator: its examples and its language models."""

from ebmt.models.similarity import SimilarityIndex
from storage.example_cache import ExampleCache
from storage.queries.reader import Reader


class Layer:
    def __init__(self, reader: Reader) -> None:
        self.examples = ExampleCache()
        self.filter = reader.model("filter")["words"]
        self.index = SimilarityIndex(**reader.model("similarity"))
        ngrams = reader.model("ngrams")
        self.words, self.classes = ngrams["words"], ngrams["classes"]
