//! The messages that wait to be written to one connection.

use crate::protocol::{Farewell, limits};
use std::sync::Arc;
use tokio::sync::{
    OwnedSemaphorePermit, Semaphore,
    mpsc::{self, Receiver, Sender, error::TrySendError},
};

/// It takes up its room in the backlog until it is dropped.
pub struct Waiting {
    pub bytes: Vec<u8>,
    _room: OwnedSemaphorePermit,
}

pub struct Backlog {
    messages: Sender<Waiting>,
    /// A permit for each byte.
    room: Arc<Semaphore>,
}

impl Backlog {
    pub fn new() -> (Self, Receiver<Waiting>) {
        let (messages, to_write) = mpsc::channel(limits::MOST_WAITING);
        (Self { messages, room: Arc::new(Semaphore::new(limits::LARGEST_BACKLOG)) }, to_write)
    }

    /// It never waits. A peer that does not take its messages is an error.
    pub fn push(&self, bytes: Vec<u8>) -> Result<(), Farewell> {
        let room = self.room.clone().try_acquire_many_owned(bytes.len() as u32).map_err(|_| Farewell::TooSlow)?;
        match self.messages.try_send(Waiting { bytes, _room: room }) {
            Err(TrySendError::Full(_)) => Err(Farewell::TooSlow),
            // Its reader tells of a connection that has closed.
            Ok(()) | Err(TrySendError::Closed(_)) => Ok(()),
        }
    }
}
