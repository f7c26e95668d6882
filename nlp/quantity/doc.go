// Package quantity finds numbers, units and formulas in Chinese prose and compares them by value.
//
// Its input is width-folded Simplified text that keeps letter case and superscripts. [Scan] finds where a token
// ends, [Parse] reads it once, and [Compare] relates two values cheaply. Everything is safe for concurrent use.
//
// A marker reads its question's stem once, with [DemandOf], and relates values with [Demand.Compare] instead. That adds two
// relations for a value that equals the key: [HandedBack], where the stem already has it (x²-1 under 因式分解), and [WrongForm]
// (2/4 under 化简). [Demand.Before] narrows a demand to one blank, whose unit the stem prints.
//
// Words in Latin letters are not values. [Spelling] folds their case unless it carries meaning, as in Aa and Co, and
// [Demand.CompareWords] also heeds a stem that asks for a gamete or a chemical symbol.
//
// [Plain] rewrites LaTeX and 大于 in ordinary signs, [Integer] reads a whole number in Arabic or Chinese numerals, and
// [ChineseNumeral] writes one.
package quantity

const (
	// MaxLength is the most code points in a token. Scan stops there, and Parse refuses more.
	MaxLength = 200
	// MaxDepth is the deepest nesting of brackets, powers and functions.
	MaxDepth = 16
)
