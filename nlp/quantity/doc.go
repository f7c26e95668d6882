// Package quantity finds numbers, units and formulas in Chinese prose and compares them by value.
//
// Its input is width-folded Simplified text that keeps letter case and superscripts. [Scan] finds where a token
// ends, [Parse] reads it once, and [Compare] relates two values cheaply. Everything is safe for concurrent use.
package quantity

const (
	// MaxLength is the most code points in a token. Scan stops there, and Parse refuses more.
	MaxLength = 200
	// MaxDepth is the deepest nesting of brackets, powers and functions.
	MaxDepth = 16
)
