package model

// Lexicon maps a word's hash to an entry: an open-addressed table of a 16-bit fingerprint and a byte.
// The byte's low seven bits are the word's class in the segmenter's dictionary, which covers far more words than the treebanks.
type Lexicon []byte

const (
	// Known marks an entry whose word occurs often enough in the treebanks to have weights of its own.
	Known = 0x80

	slotSize  = 3
	maxProbes = 64
)

// NewLexicon makes room for n words.
func NewLexicon(n int) Lexicon {
	return make(Lexicon, (n+n/2+maxProbes)*slotSize)
}

// Add sets bits in a word's entry.
func (l Lexicon) Add(word string, bits byte) {
	hash := hashText(word)
	if slot := l.find(hash); slot != nil {
		slot[0], slot[1], slot[2] = byte(hash), byte(hash>>8), slot[2]|bits
	}
}

func (l Lexicon) entry(hash uint64) byte {
	if slot := l.find(hash); slot != nil {
		return slot[2]
	}
	return 0
}

// find returns the word's slot, or the empty one where it would go.
func (l Lexicon) find(hash uint64) []byte {
	slots := uint64(len(l) / slotSize)
	first := hash >> 32 * slots >> 32
	for i := first; i < min(first+maxProbes, slots); i++ {
		slot := l[i*slotSize:][:slotSize]
		if slot[2] == 0 || slot[0] == byte(hash) && slot[1] == byte(hash>>8) {
			return slot
		}
	}
	return nil
}

func hashText(text string) uint64 {
	hash := uint64(golden)
	for i := range len(text) {
		hash = (hash ^ uint64(text[i])) * 0x100000001B3
	}
	return as(0, hash^hash>>32)
}
