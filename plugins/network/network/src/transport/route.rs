//! What a [`Reach`] comes to: which address is bound, and who is contacted.
//!
//! Invariant: the endpoint starts from none of iroh's defaults. It looks up no address, publishes none and maps no port,
//! and it has a relay only if [`Route::contacts`] names it.

use crate::protocol::{
    BEAT,
    invite::{self, Invite},
    limits,
};
use iroh::{
    Endpoint, EndpointAddr, EndpointId, NetReportConfig, RelayMode, RelayUrl,
    endpoint::{AckFrequencyConfig, QuicTransportConfig, presets},
};
use sortie_sdk::{
    abi::host::lobby::{Contact, ContactKind, Reach, ReachKind},
    prelude::*,
    words::verbatim,
};
use std::{
    net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr},
    time::Duration,
};

/// What the two ends of a connection call their protocol.
pub const ALPN: &[u8] = b"sortie";
/// Where games are announced on the local network.
const MULTICAST_DNS: &str = "224.0.0.251:5353";
/// How many packets may wait to be acknowledged.
const UNACKNOWLEDGED: u32 = 4;
const KEEP_ALIVE: Duration = Duration::from_secs(1);

#[derive(Clone)]
pub struct Route {
    /// With none, each of this machine's addresses is bound.
    pub bind: Option<SocketAddr>,
    pub relays: Vec<RelayUrl>,
    /// Whether the game is announced on the local network.
    pub is_listed: bool,
    /// For a guest, where the host is.
    pub host: Option<EndpointAddr>,
}

fn address_of(text: &str) -> Result<SocketAddr> {
    let with_any_port = |_| text.parse::<IpAddr>().map(|ip| SocketAddr::new(ip, 0));
    text.parse().or_else(with_any_port).map_err(|_| {
        Error::new(tr!("{text} is not an address of this machine.", text = verbatim(text)))
            .help(tr!("Write it in numbers, with a port, as 0.0.0.0:7400."))
    })
}

fn relay_of(text: &str) -> Result<RelayUrl> {
    let is_web = |relay: &RelayUrl| matches!(relay.scheme(), "http" | "https");
    text.parse().ok().filter(is_web).ok_or_else(|| {
        Error::new(tr!("{text} is not the address of a relay.", text = verbatim(text)))
            .help(tr!("Write it in full, as https://relay.example.org."))
    })
}

/// A host that is on this very machine is joined without opening any other address.
fn loopback_for(addresses: &[SocketAddr]) -> Option<SocketAddr> {
    if !addresses.iter().all(|address| address.ip().is_loopback()) {
        return None;
    }
    let ip: IpAddr = if addresses.first()?.is_ipv4() { Ipv4Addr::LOCALHOST.into() } else { Ipv6Addr::LOCALHOST.into() };
    Some(SocketAddr::new(ip, 0))
}

impl Route {
    /// With no invite, it is for hosting.
    pub fn new(reach: &Reach, invite: Option<&Invite>) -> Result<Self> {
        let (address, relay) = (reach.address.trim(), reach.relay.trim());
        let mut route = Self { bind: None, relays: Vec::new(), is_listed: false, host: None };
        if !address.is_empty() {
            route.bind = Some(address_of(address)?);
        }
        let uses_relays = reach.kind == ReachKind::INTERNET;
        if uses_relays && !relay.is_empty() {
            route.relays.push(relay_of(relay)?);
        }
        let Some(invite) = invite else {
            route.is_listed = reach.kind == ReachKind::LOCAL_NETWORK;
            if uses_relays && route.relays.is_empty() {
                route.relays = RelayMode::Default.relay_map().urls();
            }
            return Ok(route);
        };

        let mut host = EndpointAddr::new(EndpointId::from_bytes(&invite.host).map_err(|_| invite::damaged())?);
        for &address in &invite.addresses {
            host = host.with_ip_addr(address);
        }
        if let Some(relay) = invite.relay.as_deref().filter(|_| uses_relays) {
            let relay = relay_of(relay)?;
            host = host.with_relay_url(relay.clone());
            route.relays.push(relay);
            route.relays.dedup();
        }
        if route.relays.is_empty() && route.bind.is_none() {
            route.bind = loopback_for(&invite.addresses);
        }
        Ok(Self { host: Some(host), ..route })
    }

    pub fn contacts(&self) -> Vec<Contact> {
        let mut contacts = Vec::new();
        let mut add = |kind: ContactKind, address: String| contacts.push(Contact { kind, address: address.into() });
        for address in self.host.iter().flat_map(EndpointAddr::ip_addrs) {
            add(ContactKind::PEER, address.to_string());
        }
        for relay in &self.relays {
            add(ContactKind::RELAY, relay.to_string());
        }
        for name in self.relays.iter().filter_map(|relay| relay.domain()) {
            add(ContactKind::DNS, name.into());
        }
        if self.is_listed {
            add(ContactKind::MULTICAST, MULTICAST_DNS.into());
        }
        contacts
    }

    /// The error is the system's or the library's own words.
    pub async fn bind(&self) -> std::result::Result<Endpoint, String> {
        // A guest opens one stream, and the host none.
        let streams = u32::from(self.host.is_none());
        // Acknowledgements wait for the next datagram, and so need no packets of their own.
        let mut acknowledgements = AckFrequencyConfig::default();
        acknowledgements.ack_eliciting_threshold(UNACKNOWLEDGED.into()).max_ack_delay(Some(BEAT * 5 / 4));
        acknowledgements.reordering_threshold(0u32.into());
        let transport = QuicTransportConfig::builder()
            .max_idle_timeout(limits::TIMEOUT.try_into().ok())
            .ack_frequency_config(Some(acknowledgements))
            .keep_alive_interval(KEEP_ALIVE)
            .max_concurrent_bidi_streams(streams.into())
            .max_concurrent_uni_streams(0u32.into())
            .build();
        let mut probes = NetReportConfig::default();
        probes.captive_portal_check = false;
        let mut builder = Endpoint::builder(presets::Minimal).transport_config(transport).net_report_config(probes);
        if self.host.is_none() {
            builder = builder.alpns(vec![ALPN.into()]);
        }
        if !self.relays.is_empty() {
            builder = builder.relay_mode(RelayMode::custom(self.relays.clone()));
        }
        if let Some(address) = self.bind {
            builder = builder.clear_ip_transports().bind_addr(address).map_err(|error| error.to_string())?;
        }
        builder.bind().await.map_err(|error| root_cause(&error))
    }
}

fn root_cause(error: &dyn std::error::Error) -> String {
    error.source().map_or_else(|| error.to_string(), root_cause)
}
