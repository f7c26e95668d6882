// Package server puts the JSON API and the pages on one HTTP server. It has no rules of its own.
package server

import (
	"context"
	"errors"
	"log/slog"
	"net"
	"net/http"
	"net/url"
	"strings"
	"sync/atomic"
	"time"

	"github.com/gin-gonic/gin"

	"zhubi/internal/parallel"
	"zhubi/internal/service"
	"zhubi/internal/service/access"
	"zhubi/internal/service/refusal"
	"zhubi/server/api"
)

// Config adjusts a server. Its zero value is ready to use.
type Config struct {
	Log *slog.Logger
	// TrustedProxies are the addresses or networks whose X-Forwarded-For is believed.
	TrustedProxies []string
	// MaxRequests is how many requests may be under way before others get 503. The default is [DefaultMaxRequests].
	MaxRequests int
	// Pages adds the web pages' routes. They share the logging, the metrics and the limit on requests; an error given
	// to the context's Error method is logged.
	Pages func(*gin.Engine) error
}

// DefaultMaxRequests is far more than the cores can serve at once, so that only a real overload is refused.
const DefaultMaxRequests = 256

// shutdownGrace is how long requests under way may take to finish.
const shutdownGrace = 30 * time.Second

// Server is an [http.Handler].
type Server struct {
	*gin.Engine
	service  *service.Service
	log      *slog.Logger
	metrics  *metrics
	room     chan struct{}
	stopping atomic.Bool
}

// New returns a server with all its routes.
func New(svc *service.Service, config Config) (*Server, error) {
	gin.SetMode(gin.ReleaseMode)
	if config.Log == nil {
		config.Log = slog.New(slog.DiscardHandler)
	}
	if config.MaxRequests <= 0 {
		config.MaxRequests = DefaultMaxRequests
	}
	s := &Server{Engine: gin.New(), service: svc, log: config.Log, room: make(chan struct{}, config.MaxRequests)}
	s.metrics = newMetrics(svc, func() int { return len(s.room) })
	// An id may hold a slash or a plus sign.
	s.UseEscapedPath, s.UnescapePathValues, s.HandleMethodNotAllowed = true, false, true
	if err := s.SetTrustedProxies(config.TrustedProxies); err != nil {
		return nil, err
	}
	s.GET("/healthz", func(c *gin.Context) { c.String(http.StatusOK, "ok\n") })
	s.GET("/readyz", s.ready)
	s.Use(s.observe, unescapeParams)
	s.GET("/metrics", api.RequireServerRole(svc, access.Monitor), gin.WrapH(s.metrics.handler))
	s.Use(s.admit)
	s.NoRoute(func(c *gin.Context) { api.Refuse(c, http.StatusNotFound, "there is no such route; see /docs") })
	s.NoMethod(func(c *gin.Context) {
		api.Refuse(c, http.StatusMethodNotAllowed, "the route does not take this method; see /docs")
	})
	api.Mount(s.Engine, svc)
	if config.Pages != nil {
		return s, config.Pages(s.Engine)
	}
	return s, nil
}

// unescapeParams stands in for Gin's own unescaping, which turns a plus sign into a space.
func unescapeParams(c *gin.Context) {
	for i, param := range c.Params {
		if value, err := url.PathUnescape(param.Value); err == nil {
			c.Params[i].Value = value
		}
	}
}

func (s *Server) ready(c *gin.Context) {
	ctx, cancel := context.WithTimeout(c.Request.Context(), 5*time.Second)
	defer cancel()
	switch err := s.service.Ready(ctx); {
	case err == nil && !s.stopping.Load():
		c.String(http.StatusOK, "ready\n")
	case err != nil && refusal.Explain(err).Class == refusal.Unavailable:
		api.Fail(c, err)
	default:
		api.Fail(c, refusal.ErrBusy())
	}
}

// admit refuses a request before its body is read, so that an overload takes no memory.
func (s *Server) admit(c *gin.Context) {
	select {
	case s.room <- struct{}{}:
		defer func() { <-s.room }()
		c.Next()
	default:
		api.Fail(c, refusal.ErrBusy())
	}
}

// observe logs and counts a request by its route's pattern, since a path or a query may name a student.
func (s *Server) observe(c *gin.Context) {
	start := time.Now()
	c.Header("X-Content-Type-Options", "nosniff")
	defer func() {
		if value := recover(); value != nil {
			_ = c.Error(errors.New("panic: " + string(parallel.PanicStack(value))))
			if !c.Writer.Written() {
				api.Refuse(c, http.StatusInternalServerError, "the server failed; its log has the cause")
			}
		}
		method, route := c.Request.Method, c.FullPath()
		if route == "" {
			method, route = "other", "unknown"
		}
		status, took := c.Writer.Status(), time.Since(start)
		s.metrics.observe(method, route, status, took)
		attributes, level := []any{"method", method, "route", route, "status", status, "ms", took.Milliseconds()}, slog.LevelDebug
		if len(c.Errors) > 0 {
			attributes, level = append(attributes, "error", strings.Join(c.Errors.Errors(), "; ")), slog.LevelError
		} else if status >= http.StatusBadRequest || method != http.MethodGet {
			level = slog.LevelInfo
		}
		s.log.Log(c.Request.Context(), level, "request", attributes...)
	}()
	c.Next()
}

// Serve answers requests until the context ends, and then lets those under way finish.
func (s *Server) Serve(ctx context.Context, listener net.Listener) error {
	server := &http.Server{
		Handler: s, ReadHeaderTimeout: 10 * time.Second, ReadTimeout: 5 * time.Minute, WriteTimeout: 15 * time.Minute, IdleTimeout: 2 * time.Minute,
		MaxHeaderBytes: 64 << 10, ErrorLog: slog.NewLogLogger(s.log.Handler(), slog.LevelWarn),
	}
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(listener) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}
	s.stopping.Store(true)
	grace, cancel := context.WithTimeout(context.WithoutCancel(ctx), shutdownGrace)
	defer cancel()
	if err := server.Shutdown(grace); err != nil {
		return errors.Join(err, server.Close())
	}
	return nil
}
