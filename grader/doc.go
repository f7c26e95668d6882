// Package grader scores one answer against one question and explains the score.
package grader
