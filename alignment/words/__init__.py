"""Word alignment: links between the tokens of a pair's two trees.

`encoding` turns a pair into arrays, with its Japanese in English `order` and its
`lexical_features`. `training` learns a `lexicon` by EM through the `hmm`, whose posteriors are the
first pass. The second is the `link_classifier`, over `features` and `context`, with weights from
`fitting`. `choice` then picks the links, and `anchors` applies the rules for literals and brackets.
"""

from alignment.words.aligner import Aligner, align_corpus

__all__ = ["Aligner", "align_corpus"]
