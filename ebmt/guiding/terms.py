"""The glossary's terms that a sentence holds, in either direction."""

from collections import defaultdict

from ebmt.guiding.guidance import Term
from ebmt.models.glossary import Glossary, sentences_of
from ebmt.models.reverse_glossary import ReverseGlossary


def terms_in(text: str, glossary: Glossary) -> tuple[Term, ...]:
    if isinstance(glossary, ReverseGlossary):
        return tuple(
            Term(each.english, next(iter(each.japanese), ""), tuple(each.forbidden))
            for each in glossary.terms_in(text)
        )
    required, forbidden = dict[str, str](), defaultdict[str, list[str]](list)
    for tokens in sentences_of(text):
        texts = [token.text for token in tokens]
        required |= {"".join(texts[i:j]): english for i, j, english in glossary.find(tokens)}
        for i, j, english in glossary.forbidden(tokens):
            forbidden["".join(texts[i:j])].append(english)
    return tuple(
        Term(source, required.get(source, ""), tuple(dict.fromkeys(forbidden[source])))
        for source in dict.fromkeys([*required, *forbidden])
    )
