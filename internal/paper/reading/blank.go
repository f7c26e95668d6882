package reading

// Underlined text stands between these two control characters in the text that a Word file yields.
const (
	UnderlineOn  = '\x0e'
	UnderlineOff = '\x0f'
)

// Text that is set off stands after one of these control characters, up to the next of them.
const (
	Plain = '\x10'
	Bold  = '\x11'
	// Coloured also stands for highlighted.
	Coloured = '\x12'
)

// Blank is how a blank to be filled in is written.
const Blank = "____"
