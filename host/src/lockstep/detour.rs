//! A bad connection on this machine, for measuring and testing: it passes packets on late, or not at all.
//!
//! Its near end is IPv6's loopback, and its target is IPv4's. So a client that joins through it has no way round it.

use std::{
    collections::BTreeMap,
    hash::{DefaultHasher, Hash, Hasher},
    io,
    net::{Ipv4Addr, Ipv6Addr, SocketAddr, UdpSocket},
    sync::{
        Arc, Mutex, PoisonError, Weak,
        atomic::{AtomicU64, Ordering::Relaxed},
    },
    thread,
    time::{Duration, Instant},
};

const LARGEST_PACKET: usize = 1 << 16;
/// The bytes that IPv6 and UDP put before each packet.
const HEADERS: u64 = 48;
/// A thread with nothing to do looks this often whether the detour has been dropped.
const POLL_INTERVAL: Duration = Duration::from_millis(100);

#[derive(Clone, Copy, Default)]
pub struct Conditions {
    pub round_trip: Duration,
    /// A round trip is up to this much longer or shorter.
    pub jitter: Duration,
    /// The share of the packets that is lost, in each direction.
    pub loss: f64,
}

struct Shared {
    conditions: Mutex<Conditions>,
    /// Where the client last sent from.
    client: Mutex<Option<SocketAddr>>,
    bytes: AtomicU64,
}

/// It serves one client, until it is dropped.
pub struct Detour {
    /// What the client is to be given in place of the target.
    pub address: SocketAddr,
    shared: Arc<Shared>,
}

impl Detour {
    pub fn open(target: SocketAddr, conditions: Conditions) -> io::Result<Self> {
        let near = UdpSocket::bind((Ipv6Addr::LOCALHOST, 0))?;
        let far = UdpSocket::bind((Ipv4Addr::LOCALHOST, 0))?;
        let address = near.local_addr()?;
        let shared = Arc::new(Shared { conditions: conditions.into(), client: None.into(), bytes: 0.into() });
        let ways = [(near.try_clone()?, far.try_clone()?, Some(target)), (far, near, None)];
        for (from, to, target) in ways {
            let way = Way { from, to, target, shared: Arc::downgrade(&shared), on_the_way: BTreeMap::new(), count: 0 };
            thread::spawn(move || way.run());
        }
        Ok(Self { address, shared })
    }

    pub fn set_conditions(&self, conditions: Conditions) {
        *self.shared.conditions.lock().unwrap_or_else(PoisonError::into_inner) = conditions;
    }

    /// The bytes that have come to it from either end, with their packets' headers.
    pub fn bytes(&self) -> u64 {
        self.shared.bytes.load(Relaxed)
    }
}

/// One direction.
struct Way {
    from: UdpSocket,
    to: UdpSocket,
    /// With none, it leads to the client.
    target: Option<SocketAddr>,
    shared: Weak<Shared>,
    /// By when each is due, and then its number.
    on_the_way: BTreeMap<(Instant, u64), Vec<u8>>,
    count: u64,
}

impl Way {
    fn run(mut self) {
        let mut buffer = vec![0; LARGEST_PACKET];
        while let Some(shared) = self.shared.upgrade() {
            let wait = self.deliver(&shared).max(Duration::from_micros(100));
            // An error is a timeout, or an end that has gone.
            if let Ok((length, sender)) = self.from.set_read_timeout(Some(wait)).and(self.from.recv_from(&mut buffer)) {
                self.take(&shared, &buffer[..length], sender);
            }
        }
    }

    fn take(&mut self, shared: &Shared, packet: &[u8], sender: SocketAddr) {
        shared.bytes.fetch_add(packet.len() as u64 + HEADERS, Relaxed);
        if self.target.is_some() {
            *shared.client.lock().unwrap_or_else(PoisonError::into_inner) = Some(sender);
        }
        self.count += 1;
        let Conditions { round_trip, jitter, loss } = *shared.conditions.lock().unwrap_or_else(PoisonError::into_inner);
        if self.draw("loss") >= loss {
            let delay = round_trip.saturating_sub(jitter) / 2 + jitter.mul_f64(self.draw("jitter"));
            self.on_the_way.insert((Instant::now() + delay, self.count), packet.into());
        }
    }

    /// A number from 0 to 1 for the latest packet. It is the same in every run.
    fn draw(&self, purpose: &str) -> f64 {
        let mut hasher = DefaultHasher::new();
        (purpose, self.target.is_some(), self.count).hash(&mut hasher);
        f64::from(hasher.finish() as u32) / (f64::from(u32::MAX) + 1.0)
    }

    /// Sends each packet that is due, and says how long it is until the next.
    fn deliver(&mut self, shared: &Shared) -> Duration {
        let target = self.target.or(*shared.client.lock().unwrap_or_else(PoisonError::into_inner));
        while let Some(next) = self.on_the_way.first_entry() {
            if let Some(wait) = next.key().0.checked_duration_since(Instant::now()) {
                return wait;
            }
            let packet = next.remove();
            if let Some(target) = target {
                // One that cannot be sent is lost.
                let _ = self.to.send_to(&packet, target);
            }
        }
        POLL_INTERVAL
    }
}
