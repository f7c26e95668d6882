// Package cdm diagnoses which knowledge points students have mastered, from their scores and a Q matrix.
//
// [Fit] estimates a [Model] from [Data] by EM. One engine serves every model: a [Rule] says how a knowledge
// [State] turns into a score, and a [Population] says how common each state is. [Model.Diagnose] gives a [Result]
// for the same students or new ones, and [Review] says how far to trust it. The same input gives the same output,
// whatever the number of cores.
package cdm
