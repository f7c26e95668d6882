package grader

var reviewRisk = 0.25

func (o outcome) risk(e *evidence, full float64) float64 { return e.novelty() }
func paperRisk(share float64) float64                    { return 1 - share }
