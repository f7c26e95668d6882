package reading

// Underlined text stands between these two control characters in the text that a Word file yields.
const (
	UnderlineOn  = '\x0e'
	UnderlineOff = '\x0f'
)

// Blank is how a blank to be filled in is written.
const Blank = "____"
