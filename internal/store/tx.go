package store

import (
	"context"
	"database/sql"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"
)

type querier interface {
	ExecContext(context.Context, string, ...any) (sql.Result, error)
	QueryContext(context.Context, string, ...any) (*sql.Rows, error)
	PrepareContext(context.Context, string) (*sql.Stmt, error)
}

// Tx is a transaction, or what [Store.Peek] returns. It is for one goroutine.
type Tx struct {
	ctx      context.Context
	db       querier
	postgres bool
	// emitted holds the events so far, by school.
	emitted map[string][]emitted
}

func (s *Store) newTx(ctx context.Context, db querier) *Tx {
	return &Tx{ctx: s.queryContext(ctx), db: db, postgres: s.postgres}
}

// SQL returns the transaction for the job queue to join.
func (tx *Tx) SQL() *sql.Tx { return tx.db.(*sql.Tx) }

// Window is a stretch of a list.
type Window struct{ Offset, Limit int }

func (w Window) sql() string { return fmt.Sprintf(" LIMIT %d OFFSET %d", w.Limit, w.Offset) }

// bind converts arguments in place. PostgreSQL refuses text that is not UTF-8 or holds a NUL, so what must be kept
// exactly is stored as bytes.
func bind(args []any) []any {
	for i, arg := range args {
		switch arg := arg.(type) {
		case time.Time:
			if args[i] = arg.UnixMilli(); arg.IsZero() {
				args[i] = 0
			}
		case string:
			if clean := storable(arg); clean != arg {
				args[i] = clean
			}
		case []string:
			clean := make([]string, len(arg))
			for j, text := range arg {
				clean[j] = storable(text)
			}
			args[i] = clean
		}
	}
	return args
}

func storable(text string) string {
	return strings.ReplaceAll(strings.ToValidUTF8(text, "\uFFFD"), "\x00", "\uFFFD")
}

// millis scans a time.
type millis struct{ *time.Time }

func (m millis) Scan(value any) error {
	if n, _ := value.(int64); n != 0 {
		*m.Time = time.UnixMilli(n).UTC()
	}
	return nil
}

func (tx *Tx) exec(query string, args ...any) error {
	_, err := tx.db.ExecContext(tx.ctx, query, bind(args)...)
	return err
}

// changes runs a statement and reports whether it touched a row.
func (tx *Tx) changes(query string, args ...any) (bool, error) {
	result, err := tx.db.ExecContext(tx.ctx, query, bind(args)...)
	if err != nil {
		return false, err
	}
	n, err := result.RowsAffected()
	return n > 0, err
}

// execAll runs statements that take the same arguments.
func (tx *Tx) execAll(queries []string, args ...any) error {
	for _, query := range queries {
		if err := tx.exec(query, args...); err != nil {
			return err
		}
	}
	return nil
}

// all scans every row of a query into the fields that fields names.
func all[T any](tx *Tx, fields func(*T) []any, query string, args ...any) ([]T, error) {
	found := []T{}
	err := inBatches(tx, fields, math.MaxInt, func(rows []T) error { found = rows; return nil }, query, args...)
	return found, err
}

// inBatches is all for more rows than memory should hold. Use must run no query.
func inBatches[T any](tx *Tx, fields func(*T) []any, size int, use func([]T) error, query string, args ...any) error {
	rows, err := tx.db.QueryContext(tx.ctx, query, bind(args)...)
	if err != nil {
		return err
	}
	defer rows.Close()
	var batch []T
	for rows.Next() {
		var row T
		if err := rows.Scan(fields(&row)...); err != nil {
			return err
		}
		if batch = append(batch, row); len(batch) == size {
			if err := use(batch); err != nil {
				return err
			}
			batch = nil
		}
	}
	if err := rows.Err(); err != nil || batch == nil {
		return err
	}
	return use(batch)
}

// one is all for a query of one row.
func one[T any](tx *Tx, fields func(*T) []any, query string, args ...any) (row T, err error) {
	rows, err := all(tx, fields, query, args...)
	if err != nil {
		return row, err
	}
	if len(rows) == 0 {
		return row, ErrNotFound
	}
	return rows[0], nil
}

// itself is the fields of a row of one column.
func itself[T any](value *T) []any { return []any{value} }

// listed is how many values go into one of SQLite's IN lists, and how many rows into one of PostgreSQL's INSERTs.
const listed = 100

// allIn is all for a query that has "IN (?)", with values to go there.
func allIn[T any](tx *Tx, fields func(*T) []any, query string, values []string, args ...any) ([]T, error) {
	if tx.postgres {
		// One look-up a value. With a list, the planner may read a whole exam, which it takes to be small.
		return all(tx, fields, fmt.Sprintf(`SELECT found.* FROM unnest(CAST($%d AS text[])) AS sought, LATERAL (%s OFFSET 0) AS found`,
			len(args)+1, strings.Replace(query, "IN (?)", "= sought", 1)), append(args, values)...)
	}
	var found []T
	for chunk := range slices.Chunk(values, listed) {
		bound := slices.Clone(args)
		for _, value := range chunk {
			bound = append(bound, value)
		}
		rows, err := all(tx, fields, strings.Replace(query, "(?)", placeholders(len(args), len(chunk)), 1), bound...)
		if err != nil {
			return nil, err
		}
		found = append(found, rows...)
	}
	return found, nil
}

// placeholders writes a bracketed list of n parameters, numbered on from after.
func placeholders(after, n int) string {
	names := make([]string, n)
	for i := range names {
		names[i] = "$" + strconv.Itoa(after+i+1)
	}
	return "(" + strings.Join(names, ",") + ")"
}

// insert runs a statement that has "VALUES (?)" for each of the rows, which must have distinct keys.
// SQLite is quickest with one row at a time, and PostgreSQL with few round trips.
func insert[T any](tx *Tx, query string, rows []T, values func(T) []any) error {
	if len(rows) == 0 {
		return nil
	}
	if tx.postgres {
		for chunk := range slices.Chunk(rows, listed) {
			var args []any
			tuples := make([]string, len(chunk))
			for i, row := range chunk {
				before := len(args)
				args = append(args, values(row)...)
				tuples[i] = placeholders(before, len(args)-before)
			}
			if err := tx.exec(strings.Replace(query, "(?)", strings.Join(tuples, ","), 1), args...); err != nil {
				return err
			}
		}
		return nil
	}
	statement, err := tx.db.PrepareContext(tx.ctx, strings.Replace(query, "(?)", "(?"+strings.Repeat(",?", len(values(rows[0]))-1)+")", 1))
	if err != nil {
		return err
	}
	defer statement.Close()
	for _, row := range rows {
		if _, err := statement.ExecContext(tx.ctx, bind(values(row))...); err != nil {
			return err
		}
	}
	return nil
}

// overwriting is the end of an INSERT that replaces the columns of a row with the same key.
func overwriting(key, columns string) string {
	var sets []string
	for column := range strings.SplitSeq(columns, ",") {
		column = strings.TrimSpace(column)
		sets = append(sets, column+" = excluded."+column)
	}
	return " ON CONFLICT (" + key + ") DO UPDATE SET " + strings.Join(sets, ", ")
}

// conditions builds a WHERE clause.
type conditions struct {
	clauses []string
	args    []any
}

// add takes a clause with a ? for each argument.
func (c *conditions) add(clause string, args ...any) {
	for _, arg := range args {
		c.args = append(c.args, arg)
		clause = strings.Replace(clause, "?", "$"+strconv.Itoa(len(c.args)), 1)
	}
	c.clauses = append(c.clauses, clause)
}

// equal adds a clause unless the value is empty.
func (c *conditions) equal(column, value string) {
	if value != "" {
		c.add(column+" = ?", value)
	}
}

func (c *conditions) sql() string { return " WHERE " + strings.Join(c.clauses, " AND ") }
