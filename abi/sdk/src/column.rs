//! Typed access to the host's columns. A row borrows the world's token, so it cannot be held
//! across a call that might change the world.

// Columns are memory that the host owns, and never moves or frees.
#![allow(unsafe_code)]

use crate::world::{ViewExt, seat_rows};
use sortie_abi::{
    bytemuck::Pod,
    data::Object,
    host::world::{View, World},
};

/// A value of type `T` for each object. A new object's is all zeros.
#[derive(Clone, Copy)]
pub struct Column<T>(*mut T);

impl<T: Pod> Column<T> {
    /// # Safety
    /// `rows` must point at a row for each slot, in memory that is never freed.
    pub(crate) unsafe fn new(rows: *mut T) -> Self {
        Self(rows)
    }

    /// A living object's row.
    #[inline]
    pub fn get<'a>(&self, view: &'a View, object: Object) -> Option<&'a T> {
        if !view.is_alive(object) {
            return None;
        }
        // SAFETY: a living object's slot is in range, and nothing writes while the view is borrowed.
        Some(unsafe { &*self.0.add(object.slot as usize) })
    }

    /// A living object's row, to change.
    #[inline]
    pub fn get_mut<'a>(&self, world: &'a mut World, object: Object) -> Option<&'a mut T> {
        if !world.is_alive(object) {
            return None;
        }
        // SAFETY: a living object's slot is in range, and the world is borrowed for this row alone.
        Some(unsafe { &mut *self.0.add(object.slot as usize) })
    }

    /// A copy of an object's row, or zeros if it is gone.
    #[inline]
    pub fn read(&self, view: &View, object: Object) -> T {
        self.get(view, object).copied().unwrap_or_else(T::zeroed)
    }

    /// Changes an object's row, unless it is gone.
    #[inline]
    pub fn change(&self, world: &mut World, object: Object, change: impl FnOnce(&mut T)) {
        if let Some(row) = self.get_mut(world, object) {
            change(row);
        }
    }

    /// Each living object with its row, in slot order.
    pub fn iter<'a>(&self, view: &'a View) -> impl Iterator<Item = (Object, &'a T)> + use<'a, T> {
        // SAFETY: there is a row for each slot, and nothing writes while the view is borrowed.
        let rows = unsafe { std::slice::from_raw_parts(self.0, view.slots()) };
        view.objects().map(move |object| (object, &rows[object.slot as usize]))
    }

    /// The living objects whose rows pass a test, in slot order.
    pub fn matching(&self, view: &View, test: impl Fn(&T) -> bool) -> Vec<Object> {
        self.iter(view).filter(|(_, row)| test(row)).map(|(object, _)| object).collect()
    }
}

/// A value of type `T` for each player's seat.
#[derive(Clone, Copy)]
pub struct SeatColumn<T>(*mut T);

impl<T: Pod> SeatColumn<T> {
    /// # Safety
    /// `rows` must point at a row for each seat that the host has room for, in memory that is never freed.
    pub(crate) unsafe fn new(rows: *mut T) -> Self {
        Self(rows)
    }

    /// A row for each seat that a game could have. Those past [`ViewExt::seat_count`] are not played.
    pub fn all<'a>(&self, view: &'a View) -> &'a [T] {
        // SAFETY: the host has this many rows, and nothing writes while the view is borrowed.
        unsafe { std::slice::from_raw_parts(self.0, seat_rows(view)) }
    }

    /// The same rows, to change.
    pub fn all_mut<'a>(&self, world: &'a mut World) -> &'a mut [T] {
        // SAFETY: the host has this many rows, and the world is borrowed for them alone.
        unsafe { std::slice::from_raw_parts_mut(self.0, seat_rows(world)) }
    }

    /// A copy of one seat's row, or zeros if there is no such seat.
    pub fn read(&self, view: &View, seat: usize) -> T {
        self.all(view).get(seat).copied().unwrap_or_else(T::zeroed)
    }

    /// Changes one seat's row, if there is such a seat.
    pub fn change(&self, world: &mut World, seat: usize, change: impl FnOnce(&mut T)) {
        if let Some(row) = self.all_mut(world).get_mut(seat) {
            change(row);
        }
    }
}
