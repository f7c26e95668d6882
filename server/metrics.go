package server

import (
	"context"
	"math"
	"net/http"
	"strconv"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"zhubi/internal/service"
)

type metrics struct {
	handler   http.Handler
	requests  *prometheus.CounterVec
	durations *prometheus.HistogramVec
}

func newMetrics(svc *service.Service, underWay func() int) *metrics {
	registry := prometheus.NewRegistry()
	registry.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	add := promauto.With(registry)
	add.NewGaugeFunc(prometheus.GaugeOpts{Name: "zhubi_requests_under_way", Help: "Requests being served."}, func() float64 { return float64(underWay()) })
	add.NewCounterFunc(prometheus.CounterOpts{Name: "zhubi_answers_graded_total", Help: "Answers that this server has graded."},
		func() float64 { return float64(svc.Grading.CountGraded()) })
	add.NewGaugeFunc(prometheus.GaugeOpts{Name: "zhubi_jobs_running", Help: "Jobs running or queued, on all servers."}, func() float64 {
		ctx, cancel := context.WithTimeout(context.Background(), 2*time.Second)
		defer cancel()
		running, err := svc.Jobs.CountRunning(ctx)
		if err != nil {
			return math.NaN()
		}
		return float64(running)
	})
	return &metrics{
		handler:  promhttp.HandlerFor(registry, promhttp.HandlerOpts{}),
		requests: add.NewCounterVec(prometheus.CounterOpts{Name: "zhubi_requests_total", Help: "Requests answered."}, []string{"method", "route", "status"}),
		durations: add.NewHistogramVec(prometheus.HistogramOpts{
			Name: "zhubi_request_seconds", Help: "Time taken to answer.", Buckets: prometheus.ExponentialBuckets(0.001, 3, 10),
		}, []string{"method", "route"}),
	}
}

func (m *metrics) observe(method, route string, status int, took time.Duration) {
	m.requests.WithLabelValues(method, route, strconv.Itoa(status)).Inc()
	m.durations.WithLabelValues(method, route).Observe(took.Seconds())
}
