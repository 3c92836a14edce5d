"""What the Japanese tree says about the English words that are linked to it."""

from functools import cached_property

from alignment.trees import tags
from alignment.trees.tree import Token, Tree
from ebmt.generator.options.fallbacks import is_before_suru
from ebmt.generator.output.grammar.words import Word
from ebmt.models.clauses.splitting import particles


class Japanese:
    """Questions about the token and the phrase behind an English word."""

    def __init__(self, tree: Tree) -> None:
        self._tree = tree

    @cached_property
    def _owners(self) -> list[int]:
        return self._tree.owners()

    def token(self, word: Word) -> Token:
        return self._tree.tokens[word.token]

    def is_verb(self, word: Word) -> bool:
        token = self.token(word)
        return token.tag.startswith(tags.VERB) or is_before_suru(self._tree.tokens, word.token + 1)

    def is_predicate(self, word: Word) -> bool:
        """Whether its phrase has an inflected word."""
        phrase = self._tree.phrases[self._owners[word.token]]
        return any(token.form for token in self._tree.tokens[phrase.head : phrase.end])

    def is_adjective(self, word: Word) -> bool:
        return self.token(word).tag.startswith((tags.ADJECTIVE, tags.NA_ADJECTIVE))

    def is_noun(self, word: Word) -> bool:
        return self.token(word).tag.startswith(tags.GENERAL_NOUN)

    def ending(self, word: Word) -> list[str]:
        """The normalised tokens of its phrase that follow the head."""
        phrase = self._tree.phrases[self._owners[word.token]]
        return [token.norm for token in self._tree.tokens[phrase.head + 1 : phrase.end]]

    def is_passive(self, word: Word) -> bool:
        return not {"れる", "られる"}.isdisjoint(self.ending(word))

    def is_subject(self, word: Word) -> bool:
        return self._particles(word) in ("は", "が", "も")

    def is_topic(self, word: Word) -> bool:
        """Whether it is a subject, or a place or means that English can make one: では."""
        return self._particles(word).endswith(("は", "が", "も"))

    def is_object(self, word: Word, verb: Word) -> bool:
        return self._particles(word) == "を" and self.depends(word, verb)

    def _particles(self, word: Word) -> str:
        return particles(self._tree, self._owners[word.token])

    def depends(self, word: Word, head: Word) -> bool:
        return self._tree.phrases[self._owners[word.token]].parent == self._owners[head.token]

    def is_complement(self, word: Word, head: Word) -> bool:
        """Whether its clause is what the head says, shows or checks, by と or こと."""
        tree, phrase = self._tree, self._owners[word.token]
        above = tree.phrases[phrase].parent
        if above >= 0 and tree.head(above).norm in ("事", "こと"):
            phrase, above = above, tree.phrases[above].parent
        is_marked = particles(tree, phrase).endswith(("と", "を", "が", "に"))
        return is_marked and above == self._owners[head.token]

    def is_adnominal(self, word: Word) -> bool:
        """Whether its phrase ends as a relative clause does."""
        phrase = self._tree.phrases[self._owners[word.token]]
        last = self._tree.tokens[phrase.end - 1]
        return phrase.parent >= 0 and last.form.endswith((tags.ATTRIBUTIVE, tags.TERMINAL))
