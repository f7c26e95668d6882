package dictionaries

import _ "embed" // for go:embed

// Thesaurus is a model-written thesaurus of Simplified Chinese in Cilin's format, one group a line, sorted by code:
//
//	Ia01A01= 增加 增大 提高
//
// The code has five levels (I, a, 01, A, 01) and a mark. "=" joins words that a marker accepts for one another,
// "#" lists peers where giving one for another is wrong, and "@" holds a lone word. Lines that share four levels are
// close in meaning; lines that share fewer may be opposites. A word with several senses stands on several lines, so
// synonymy is not transitive. The hierarchy is this project's own: its codes cannot be compared with Cilin's.
//
//go:embed thesaurus.txt
var Thesaurus string

// Antonyms is a model-written list of oppositions, one a line. Every word left of the bar opposes every word right
// of it, and lines that start with "# " are comments:
//
//	升高 上升 | 降低 下降
//
//go:embed antonyms.txt
var Antonyms string

// Negations is a model-written list, one word a line, in three sections: words that negate what follows; after the
// line "[preventing]", verbs that deny their object; and after the line "[lookalikes]", words that contain a negating
// character but do not negate what follows. Lines that start with "# " are comments.
//
//go:embed negations.txt
var Negations string

// Stopwords is a model-written list, one word a line, in two sections: function words and filler that carry no
// marks; and after the line "[light]", generic words that say little on their own.
//
//go:embed stopwords.txt
var Stopwords string

// Cues is a model-written list of the small words that show how a sentence is built. Each line names a job and then
// the words that do it, and lines that start with "# " are comments:
//
//	[either] 或 还是 要么
//
//go:embed cues.txt
var Cues string

// Verdicts is a model-written list of the words that answer yes or no, laid out as [Cues] is.
//
//go:embed verdicts.txt
var Verdicts string
