// Package netguard makes HTTP requests to addresses that users give, without letting them reach the server itself or the
// networks behind it.
package netguard

import (
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/netip"
	"slices"
	"strings"
	"syscall"
	"time"
)

// ErrRefused is in the error of a request for an address that is neither public nor allowed.
var ErrRefused = errors.New("the address is on the server's own or a private network, which the operator has not allowed")

// Guard's zero value lets only public addresses through.
type Guard struct {
	// Allowed are networks that the operator has opened.
	Allowed []netip.Prefix

	// Tests replace these.
	resolver   *net.Resolver
	interfaces func() ([]net.Addr, error)
}

// Allowing returns a guard that opens some addresses or networks, such as 10.1.2.3 or 10.1.0.0/16.
func Allowing(networks []string) (g Guard, _ error) {
	for _, text := range networks {
		text = strings.TrimSpace(text)
		network, err := netip.ParsePrefix(text)
		if address, notOne := netip.ParseAddr(text); notOne == nil {
			network, err = address.Unmap().Prefix(address.Unmap().BitLen())
		}
		if err != nil {
			return Guard{}, fmt.Errorf("%q is neither an IP address nor a network such as 10.1.0.0/16", text)
		}
		g.Allowed = append(g.Allowed, network)
	}
	return g, nil
}

// Client checks each address as it is about to connect, so neither a redirect nor a name that changes its address gets
// past. It uses no proxy, which would connect unchecked.
func (g Guard) Client() *http.Client {
	dialer := &net.Dialer{Timeout: 15 * time.Second, Resolver: g.resolver, Control: func(_, address string, _ syscall.RawConn) error {
		to, err := netip.ParseAddrPort(address)
		if err != nil {
			return err
		}
		return g.check(to.Addr())
	}}
	return &http.Client{Transport: &http.Transport{
		DialContext: dialer.DialContext, ForceAttemptHTTP2: true, TLSHandshakeTimeout: 10 * time.Second,
		MaxIdleConns: 100, MaxIdleConnsPerHost: 16, IdleConnTimeout: 90 * time.Second, MaxResponseHeaderBytes: 1 << 20,
	}}
}

// CheckHost lets a form refuse early what [Guard.Client] is sure to refuse. It looks no name up.
func (g Guard) CheckHost(host string) error {
	if address, err := netip.ParseAddr(host); err == nil {
		return g.check(address)
	}
	if name := "." + strings.ToLower(strings.TrimSuffix(host, ".")); strings.HasSuffix(name, ".localhost") && g.CheckHost("127.0.0.1") != nil {
		return g.check(netip.IPv6Loopback())
	}
	return nil
}

func (g Guard) check(address netip.Addr) error {
	address = address.Unmap().WithZone("")
	if within(g.Allowed, address) {
		return nil
	}
	if nat64.Contains(address) {
		return g.check(netip.AddrFrom4([4]byte(address.AsSlice()[12:])))
	}
	if address.Is6() && !globalUnicast.Contains(address) || within(notPublic, address) {
		return ErrRefused
	}
	return g.checkNotOwn(address)
}

// checkNotOwn is for servers that have public addresses, as campuses give them. Their neighbours count as private too.
func (g Guard) checkNotOwn(address netip.Addr) error {
	interfaces := g.interfaces
	if interfaces == nil {
		interfaces = net.InterfaceAddrs
	}
	own, err := interfaces()
	if err != nil {
		return fmt.Errorf("listing the server's own addresses: %w", err)
	}
	for _, a := range own {
		if network, ok := a.(*net.IPNet); ok && network.Contains(address.AsSlice()) {
			return ErrRefused
		}
	}
	return nil
}

func within(networks []netip.Prefix, address netip.Addr) bool {
	return slices.ContainsFunc(networks, func(network netip.Prefix) bool { return network.Contains(address) })
}

var (
	// nat64 addresses stand for the IPv4 address in their last four bytes.
	nat64         = netip.MustParsePrefix("64:ff9b::/96")
	globalUnicast = netip.MustParsePrefix("2000::/3")
	notPublic     = []netip.Prefix{
		netip.MustParsePrefix("0.0.0.0/8"),
		netip.MustParsePrefix("10.0.0.0/8"),
		netip.MustParsePrefix("100.64.0.0/10"), // carriers' NAT, and some clouds' own services
		netip.MustParsePrefix("127.0.0.0/8"),
		netip.MustParsePrefix("168.63.129.16/32"), // Azure's host, on a public number
		netip.MustParsePrefix("169.254.0.0/16"),
		netip.MustParsePrefix("172.16.0.0/12"),
		netip.MustParsePrefix("192.0.0.0/24"),
		netip.MustParsePrefix("192.0.2.0/24"),
		netip.MustParsePrefix("192.88.99.0/24"),
		netip.MustParsePrefix("192.168.0.0/16"),
		netip.MustParsePrefix("198.18.0.0/15"),
		netip.MustParsePrefix("198.51.100.0/24"),
		netip.MustParsePrefix("203.0.113.0/24"),
		netip.MustParsePrefix("224.0.0.0/3"), // multicast, reserved and broadcast
		netip.MustParsePrefix("2001::/23"),   // includes Teredo tunnels
		netip.MustParsePrefix("2001:db8::/32"),
		netip.MustParsePrefix("2002::/16"), // 6to4 tunnels
		netip.MustParsePrefix("3fff::/20"),
	}
)
