// Package examples embeds the example exam.
package examples

import "embed"

// PowerSystems names the example's folder in [Files], and the bundled ontology that goes with it.
const PowerSystems = "power-systems"

// Files holds questions.csv, answers.csv and any other sheets of the example.
//
//go:embed power-systems/*.csv
var Files embed.FS
