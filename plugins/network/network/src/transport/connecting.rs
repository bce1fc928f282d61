//! Makes connections: the host takes them as they come, and a guest dials.

use super::{Happening, link::carry, route::ALPN};
use crate::protocol::{Farewell, Packet, invite::Invite, limits};
use iroh::{Endpoint, EndpointAddr, Watcher, endpoint::Incoming};
use std::{net::SocketAddr, sync::Arc, time::Duration};
use tokio::{
    sync::{OwnedSemaphorePermit, Semaphore, mpsc::Sender},
    time::timeout,
};

/// A guest tries for this long to reach the host, and a host its relay.
const TIME_TO_CONNECT: Duration = Duration::from_secs(15);
/// A guest whose connection is lost tries for this long to make another.
const TIME_TO_RECONNECT: Duration = Duration::from_secs(5);
/// The most connections at once, members' and strangers' together.
const MOST_CONNECTIONS: usize = 64;
/// An invite names at most this many of the host's addresses. Those of virtual machines and VPNs may well come first.
const MOST_ADDRESSES: usize = 8;

/// Where this machine is to be found, once that is known. With a relay, the invite names nothing else.
pub async fn own_invite(endpoint: &Endpoint, bound: Option<SocketAddr>, has_relay: bool) -> Option<Invite> {
    let mut invite = Invite { host: *endpoint.id().as_bytes(), ..Invite::default() };
    if has_relay {
        timeout(TIME_TO_CONNECT, endpoint.online()).await.ok()?;
        invite.relay = Some(endpoint.addr().relay_urls().next()?.to_string());
    } else if bound.is_some_and(|bound| !bound.ip().is_unspecified()) {
        invite.addresses = endpoint.bound_sockets();
    } else {
        let mut watcher = endpoint.watch_addr();
        while watcher.get().is_empty() {
            timeout(TIME_TO_CONNECT, watcher.updated()).await.ok()?.ok()?;
        }
        invite.addresses = watcher.get().ip_addrs().copied().take(MOST_ADDRESSES).collect();
    }
    Some(invite)
}

pub async fn accept(endpoint: Endpoint, happenings: Sender<Happening>) {
    let places = Arc::new(Semaphore::new(MOST_CONNECTIONS));
    let mut peer = 0;
    while let Some(incoming) = endpoint.accept().await {
        peer += 1;
        match places.clone().try_acquire_owned() {
            Ok(place) => drop(tokio::spawn(serve(incoming, peer, happenings.clone(), place))),
            Err(_) => incoming.ignore(),
        }
    }
}

async fn serve(incoming: Incoming, peer: u64, happenings: Sender<Happening>, _place: OwnedSemaphorePermit) {
    let Ok(Ok(connection)) = timeout(limits::TIME_FOR_HELLO, incoming).await else { return };
    let farewell = carry(connection, peer, &happenings).await;
    // The party may be over.
    let _ = happenings.send(Happening::Packet(peer, Packet::Close(farewell))).await;
}

/// Keeps a connection to the host, for as long as one can be made.
pub async fn dial(endpoint: Endpoint, host: EndpointAddr, peer: u64, happenings: Sender<Happening>) {
    let mut farewell = Farewell::Unreachable;
    let mut patience = TIME_TO_CONNECT;
    while let Ok(Ok(connection)) = timeout(patience, endpoint.connect(host.clone(), ALPN)).await {
        farewell = carry(connection, peer, &happenings).await;
        if farewell != Farewell::Lost || happenings.send(Happening::Interrupted).await.is_err() {
            break;
        }
        patience = TIME_TO_RECONNECT;
    }
    // The party may be over.
    let _ = happenings.send(Happening::Packet(peer, Packet::Close(farewell))).await;
}
