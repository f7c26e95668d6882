package lexicon

// Class is a set of the lists that a word is on.
type Class uint64

// The lists of function words and negations.
const (
	// Stop words carry no marks.
	Stop Class = 1 << iota
	// Light words say little on their own.
	Light
	// Negator words negate what follows.
	Negator
	// Preventer verbs deny their object, as 避免 does.
	Preventer
	// Lookalike words hold a negating character but do not negate what follows.
	Lookalike
	firstCue
)

// Cues is every list of cue words.
const Cues = ^(firstCue - 1)

// The lists of cue words.
const (
	// Turn words open a new clause without a comma: 但是.
	Turn = firstCue << iota
	// Item words part the items of a list: 、.
	Item
	// And words join two things: 和.
	And
	// Either words offer a choice: 或.
	Either
	// Also words may stand between the members of a series: 也有.
	Also
	// All words say one thing of several: 都.
	All
	// Former words name the first of two things.
	Former
	// Latter words name the second of two things.
	Latter
	// If words open a condition: 如果.
	If
	// When words close a condition: 时.
	When
	// Varying words tie one change to another: 随着.
	Varying
	// Cause words open a reason or a concession: 由于.
	Cause
	// Concluding words announce a final answer: 故.
	Concluding
	// Choosing words announce a choice: 应选.
	Choosing
	// Restating words put the clause before in other words: 即.
	Restating
	// Example words open an illustration: 比如.
	Example
	// ScopeEnd words end the reach of a negation: 而.
	ScopeEnd
	// NarrowNegator words deny only the next word: 非.
	NarrowNegator
	// FinalNegator words can end a clause and deny all of it: 不可能.
	FinalNegator
	// Unrelated words deny the thing after 与: 无关.
	Unrelated
	// Holds words complete a final negation: 成立.
	Holds
	// Lessening words agree with preventing something: 减轻.
	Lessening
	// Passive words put the doer second: 被.
	Passive
	// Than words rank two things: 比.
	Than
	// LessThan words rank two things from below: 不如.
	LessThan
	// Equal words say that two things do not differ: 一样.
	Equal
	// Mutual words relate two things in both directions: 平行.
	Mutual
	// Much words are the high ends of scales, which students use for one another: 大.
	Much
	// Little words are the low ends of scales: 小.
	Little
	// Degree words stand before an adjective in one word with it: 较.
	Degree
	// Aspect words stand after a word of one character in one word with it: 于.
	Aspect
	// Respect words are headings under which answers are arranged: 经济.
	Respect
	// NoAnswer words are what a student writes in place of an answer: 不知道.
	NoAnswer
	// Counter words follow a number in place of a unit: 个.
	Counter
	// Particle words never tell two answers apart: 了.
	Particle
)

var cueNames = map[string]Class{
	"[turn]": Turn, "[item]": Item, "[and]": And, "[either]": Either, "[also]": Also,
	"[all]": All, "[former]": Former, "[latter]": Latter, "[if]": If, "[when]": When,
	"[varying]": Varying, "[cause]": Cause, "[concluding]": Concluding, "[choosing]": Choosing, "[restating]": Restating,
	"[example]": Example, "[scope-end]": ScopeEnd, "[narrow-negator]": NarrowNegator, "[final-negator]": FinalNegator, "[unrelated]": Unrelated,
	"[holds]": Holds, "[lessening]": Lessening, "[passive]": Passive, "[than]": Than, "[less-than]": LessThan,
	"[equal]": Equal, "[mutual]": Mutual, "[much]": Much, "[little]": Little, "[degree]": Degree,
	"[aspect]": Aspect, "[respect]": Respect, "[no-answer]": NoAnswer, "[counter]": Counter, "[particle]": Particle,
}
