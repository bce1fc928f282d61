//! One connection: its stream of messages, each after its length, and its datagrams.

use super::{
    Happening,
    backlog::{Backlog, Waiting},
};
use crate::{
    party::Traffic,
    protocol::{self, Farewell, Packet, limits},
    server::PeerId,
};
use iroh::endpoint::{Connection, ConnectionError, RecvStream, SendStream};
use std::time::Duration;
use tokio::sync::mpsc::{Receiver, Sender};

/// The bytes that IPv6 and UDP put before each packet. IPv4 puts 20 fewer.
const HEADERS: u64 = 48;

/// The sending end of a connection.
pub struct Link {
    connection: Connection,
    backlog: Backlog,
    /// What [`Link::new_traffic`] has counted so far.
    counted: Traffic,
}

impl Link {
    /// It never waits. A peer that does not take its messages is an error.
    pub fn send(&self, packet: Packet) -> Result<(), Farewell> {
        match packet {
            Packet::Message(bytes) => self.backlog.push(bytes)?,
            // One that cannot be sent is as one that is lost.
            Packet::Datagram(bytes) => drop(self.connection.send_datagram(bytes.into())),
            Packet::Close(farewell) => self.close(farewell),
        }
        Ok(())
    }

    pub fn close(&self, farewell: Farewell) {
        close(&self.connection, farewell);
    }

    pub fn round_trip(&self) -> Option<Duration> {
        let paths = self.connection.paths();
        let in_use = paths.iter().find(|path| path.is_selected()).or_else(|| paths.iter().next());
        in_use.map(|path| path.rtt())
    }

    /// What has gone over it since the last call.
    pub fn new_traffic(&mut self) -> Traffic {
        let stats = self.connection.stats();
        let sent = stats.udp_tx.bytes + stats.udp_tx.datagrams * HEADERS;
        let received = stats.udp_rx.bytes + stats.udp_rx.datagrams * HEADERS;
        let before = std::mem::replace(&mut self.counted, Traffic { sent, received });
        Traffic { sent: sent.saturating_sub(before.sent), received: received.saturating_sub(before.received) }
    }
}

fn close(connection: &Connection, farewell: Farewell) {
    connection.close(0u32.into(), &protocol::encode(&farewell));
}

/// Tells of all that comes over a connection, until it ends. Returns why it did.
pub async fn carry(connection: Connection, peer: PeerId, happenings: &Sender<Happening>) -> Farewell {
    let (backlog, to_write) = Backlog::new();
    let link = Link { connection: connection.clone(), backlog, counted: Traffic::default() };
    if happenings.send(Happening::Opened(peer, link)).await.is_err() {
        return Farewell::Left;
    }
    let own_reason = tokio::select! {
        reason = carry_stream(&connection, peer, to_write, happenings) => reason,
        () = read_datagrams(&connection, peer, happenings) => None,
    };
    match connection.close_reason() {
        Some(ConnectionError::ApplicationClosed(closed)) => protocol::decode(&closed.reason).unwrap_or(Farewell::Lost),
        Some(ConnectionError::LocallyClosed) => Farewell::Left,
        Some(_) => Farewell::Lost,
        None => {
            let farewell = own_reason.unwrap_or(Farewell::Nonsense);
            close(&connection, farewell);
            farewell
        }
    }
}

/// It ends with a reason if the peer has passed a limit.
async fn carry_stream(
    connection: &Connection,
    peer: PeerId,
    to_write: Receiver<Waiting>,
    happenings: &Sender<Happening>,
) -> Option<Farewell> {
    let (streams, largest) = if connection.side().is_client() {
        (connection.open_bi().await, limits::LARGEST_TO_GUEST)
    } else {
        (connection.accept_bi().await, limits::LARGEST_TO_HOST)
    };
    let (writing, reading) = streams.ok()?;
    tokio::select! {
        reason = read_messages(reading, largest, peer, happenings) => reason,
        () = write_messages(writing, to_write) => None,
    }
}

async fn read_messages(
    mut stream: RecvStream,
    largest: usize,
    peer: PeerId,
    happenings: &Sender<Happening>,
) -> Option<Farewell> {
    loop {
        let mut length = [0; 4];
        stream.read_exact(&mut length).await.ok()?;
        let length = u32::from_le_bytes(length) as usize;
        if length > largest {
            return Some(Farewell::TooLarge);
        }
        let mut bytes = vec![0; length];
        stream.read_exact(&mut bytes).await.ok()?;
        happenings.send(Happening::Packet(peer, Packet::Message(bytes))).await.ok()?;
    }
}

async fn write_messages(mut stream: SendStream, mut to_write: Receiver<Waiting>) {
    while let Some(message) = to_write.recv().await {
        let length = (message.bytes.len() as u32).to_le_bytes();
        if stream.write_all(&[&length[..], &message.bytes].concat()).await.is_err() {
            break;
        }
    }
    // What has come before the connection closed is still to be read.
    std::future::pending().await
}

async fn read_datagrams(connection: &Connection, peer: PeerId, happenings: &Sender<Happening>) {
    while let Ok(bytes) = connection.read_datagram().await {
        if happenings.send(Happening::Packet(peer, Packet::Datagram(bytes.into()))).await.is_err() {
            return;
        }
    }
    std::future::pending().await
}
