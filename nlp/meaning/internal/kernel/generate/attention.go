package main

func scores(m machine) {
	m.begin("scores", "dst, queries, keys []float32, pitch int, farKeys, farQueries []float32, farPitch, depth int")
	defer m.end()
	queries, keys, pitch := m.pointer("queries"), m.pointer("keys"), m.number("pitch")
	farKeys, farQueries, farPitch := m.pointer("farKeys"), m.pointer("farQueries"), m.number("farPitch")
	sums, query, key, far := zeros(m, group), m.vec(), m.vec(), m.vec()
	m.repeat(m.number("depth"), func() {
		m.load(query, queries, 0)
		farQuery, farKey := m.windows(farQueries), m.windows(farKeys)
		for i, sum := range sums {
			farQuery(far, group-1-i)
			m.apply(add, far, query, far)
			m.broadcast(key, keys, i)
			m.mulAdd(sum, far, key, sum)
		}
		for i, sum := range sums {
			farKey(far, group-1-i)
			m.mulAdd(sum, query, far, sum)
		}
		m.advanceBy(queries, pitch)
		m.advanceBy(keys, pitch)
		m.advanceBy(farKeys, farPitch)
		m.advanceBy(farQueries, farPitch)
	})
	dst := m.pointer("dst")
	for i, sum := range sums {
		m.store(sum, dst, i*strip)
	}
}

func mix(m machine) {
	m.begin("mix", "dst []float32, dstPitch int, a []float32, across, along int, b []float32, bPitch, depth int")
	defer m.end()
	rows, across := []word{m.pointer("a")}, m.number("across")
	for i := range group - 1 {
		rows = append(rows, m.clone(rows[i]))
		m.advanceBy(rows[i+1], across)
	}
	along, b, bPitch := m.number("along"), m.pointer("b"), m.number("bPitch")
	sums, factor, term := zeros(m, group), m.vec(), m.vec()
	m.repeat(m.number("depth"), func() {
		m.load(term, b, 0)
		for i, sum := range sums {
			m.broadcast(factor, rows[i], 0)
			m.mulAdd(sum, factor, term, sum)
			m.advanceBy(rows[i], along)
		}
		m.advanceBy(b, bPitch)
	})
	storeRows(m, sums, m.pointer("dst"), m.number("dstPitch"))
}
