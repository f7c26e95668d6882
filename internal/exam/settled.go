package exam

// SettledAfter is the fewest distinct marked answers from which agreement is judged.
const SettledAfter = 8

// Settled reports whether the machine agrees with a teacher well enough for them to stop marking a question's
// unflagged answers. It is a rule of thumb: a mean gap within a tenth of full marks, and at most one large gap in twenty.
func Settled(a Agreement) bool {
	return a.Answers >= SettledAfter && a.MAE <= 0.1 && 20*a.LargeErrors <= a.Answers
}
