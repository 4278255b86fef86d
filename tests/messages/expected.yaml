# What `turnseal check` makes of each file here, in `shield-wall` at turn 2: the moves that it reads,
# or the line and the cause of its first error.
amendment-below.txt: {line: 7, cause: names `d3`}
amendment-german.txt: {line: 6, cause: names `e3`}
bgg-code.txt: {moves: [c3-c4]}
bgg-quote.txt: {line: 2, cause: quoted}
discord-quote-a.txt: {line: 2, cause: quoted}
discord-spoiler-a.txt: {moves: [c3-c4]}
flat-plain-a.eml: {moves: [c3-c4]}
forum-quote-a.txt: {line: 2, cause: quoted}
forum-quote-c.txt: {line: 2, cause: quoted}
header-as-keys-a.eml: {moves: [c3-c4]}
heading-in-bare-list.txt: {line: 6, cause: reads as an order}
missing-colon.txt: {line: 3, cause: no colon after `moves`}
own-as-quote-a.eml: {moves: [c3-c4]}
pipe-quote.eml: {moves: [c3-c4]}
quote-and-new-a.eml: {moves: [c3-c4]}
quote-blank-form-a.eml: {line: 9, cause: quoted}
quote-dashed-wrote-a.eml: {line: 5, cause: quoted}
quote-date-address-a.eml: {line: 5, cause: quoted}
quote-foreign-wrote-a.eml: {line: 5, cause: quoted}
quote-header-block-a.eml: {line: 9, cause: quoted}
quote-header-order-a.eml: {line: 7, cause: quoted}
quote-html-section-a.eml: {line: 3, cause: quoted}
quote-same-line-a.eml: {line: 3, cause: quoted}
quote-separator-a.eml: {line: 3, cause: may introduce a quotation}
quote-wrapped-wrote-a.eml: {line: 6, cause: quoted}
say-continued.txt: {moves: [], say: I offer a truce until the next dawn}
say-swallows-a.txt: {line: 3, cause: "`moves:` is inside free text"}
talk-colon-a.eml: {moves: [c3-c4]}
typo-in-bare-list.txt: {line: 5, cause: found `3d`}
