package identity

import "zhubi/internal/exam"

// agreement is how one fact about two people compares.
type agreement int

const (
	unknown agreement = iota
	agrees
	// unlike classes may be two names for one, as 初一1班 and 七1班 are.
	unlike
	differs
)

func compare(a, b string) agreement {
	switch {
	case a == "" || b == "":
		return unknown
	case a == b:
		return agrees
	}
	return differs
}

// likeness is how a row compares with a student.
type likeness struct {
	number, name, class agreement
	// seat says that the number means something only within a class.
	seat bool
	// ownID says that the row has an id that was made for this student, such as 2班-07.
	ownID bool
}

func likenessOf(row, known person) likeness {
	l := likeness{number: compare(row.number, known.number), name: compare(row.name, known.name), class: row.class.compare(known.class),
		seat: row.hasSeatNumber(), ownID: row.ID == known.ID && known.ID != known.written}
	if l.ownID {
		l.number = agrees
	}
	return l
}

// strength counts the facts that agree. It is 0 if any speaks against the match, or if only the class agrees.
func (l likeness) strength() int {
	if l.number == differs || l.name == differs || l.class >= unlike || l.number != agrees && l.name != agrees {
		return 0
	}
	return exam.OneIf(l.number == agrees) + exam.OneIf(l.name == agrees) + exam.OneIf(l.class == agrees) + exam.OneIf(l.ownID)
}

// possible reports whether the two could be one student, given one slip in the sheet.
func (l likeness) possible() bool {
	switch {
	case l.number == agrees && (l.name == agrees || !l.seat):
		return true
	case l.number == agrees && l.name == differs:
		return l.class < unlike
	}
	return (l.number == agrees || l.name == agrees) && l.class != differs
}

func (l likeness) reason() Reason {
	switch {
	case l.name == differs:
		return NameDiffers
	case l.number == differs:
		return NumberDiffers
	case l.class >= unlike:
		return ClassDiffers
	}
	return TooLittle
}
