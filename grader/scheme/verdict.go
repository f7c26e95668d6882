package scheme

import "zhubi/nlp/yesno"

// VerdictWords returns the words that can give the verdict a prompt asks for.
func (a Asks) VerdictWords() yesno.Words {
	if a.Modal {
		return yesno.OnWhether(a.Claim)
	}
	return yesno.OnStatement()
}
