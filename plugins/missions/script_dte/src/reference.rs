//! How a script refers to the records of its file.

const NO_INDEX: usize = 0xFFFF;
/// In place of a component's number: the ship itself.
const WHOLE_SHIP: u8 = 0xFF;

/// The value of a reference to nothing.
pub const NULL: u32 = u32::MAX;

/// What a value on the stack can stand for, besides a number. The original has addresses there.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Reference {
    Ship(usize),
    Group(usize),
    Squad(usize),
    Curve(usize),
    /// By its offset in the file.
    Text(usize),
    Other(usize),
}

/// The top byte of the value of each kind of reference. The other three bytes are its index.
mod tag {
    pub const SHIFT: u32 = 24;
    pub const SHIP: u32 = 0x70;
    pub const GROUP: u32 = 0x71;
    pub const SQUAD: u32 = 0x72;
    pub const CURVE: u32 = 0x73;
    pub const TEXT: u32 = 0x74;
    pub const OTHER: u32 = 0x75;
}

impl Reference {
    /// As it is kept on a stack.
    pub fn value(self) -> u32 {
        let (tag, index) = match self {
            Self::Ship(index) => (tag::SHIP, index),
            Self::Group(index) => (tag::GROUP, index),
            Self::Squad(index) => (tag::SQUAD, index),
            Self::Curve(index) => (tag::CURVE, index),
            Self::Text(offset) => (tag::TEXT, offset),
            Self::Other(index) => (tag::OTHER, index),
        };
        tag << tag::SHIFT | index as u32
    }

    /// What a value on a stack stands for. None for a plain number, or [`NULL`].
    pub fn from_value(value: u32) -> Option<Self> {
        let index = value as usize % (1 << tag::SHIFT);
        match value >> tag::SHIFT {
            tag::SHIP => Some(Self::Ship(index)),
            tag::GROUP => Some(Self::Group(index)),
            tag::SQUAD => Some(Self::Squad(index)),
            tag::CURVE => Some(Self::Curve(index)),
            tag::TEXT => Some(Self::Text(index)),
            tag::OTHER => Some(Self::Other(index)),
            _ => None,
        }
    }

    /// What a field of a trigger or a curve names: an index in two bytes, and then a byte for the kind.
    pub fn from_field(field: u32) -> Option<Self> {
        let [low, high, kind, _] = field.to_le_bytes();
        let index = usize::from(u16::from_le_bytes([low, high]));
        match kind {
            _ if index == NO_INDEX => None,
            0x00 => Some(Self::Ship(index)),
            0x01 => Some(Self::Group(index)),
            0x16 => Some(Self::Squad(index)),
            _ => None,
        }
    }

    /// The index of the ship's record, if it is a ship.
    pub fn ship(self) -> Option<usize> {
        if let Self::Ship(ship) = self { Some(ship) } else { None }
    }
}

/// A ship, group or squad, or one component of a ship.
#[derive(Clone, Copy)]
pub struct Member {
    pub reference: Reference,
    pub component: Option<u8>,
}

impl Member {
    pub fn whole(reference: Reference) -> Self {
        Self { reference, component: None }
    }

    /// As an order's task keeps it: the reference's value, with the component in its third byte.
    pub fn packed(self) -> Option<i32> {
        let [low, high, 0, tag] = self.reference.value().to_le_bytes() else { return None };
        Some(i32::from_le_bytes([low, high, self.component.unwrap_or(WHOLE_SHIP), tag]))
    }

    pub fn unpacked(packed: i32) -> Option<Self> {
        let [low, high, part, tag] = packed.to_le_bytes();
        let reference = Reference::from_value(u32::from_le_bytes([low, high, 0, tag]))?;
        Some(Self { reference, component: component(part) })
    }
}

/// A ship or one of its components.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Target {
    /// The index of the ship's record.
    pub ship: usize,
    pub component: Option<u8>,
}

impl Target {
    pub fn whole(ship: usize) -> Self {
        Self { ship, component: None }
    }
}

/// The component that a byte of the file names, or none for the ship itself.
pub fn component(byte: u8) -> Option<u8> {
    if byte == WHOLE_SHIP { None } else { Some(byte) }
}

#[cfg(test)]
mod tests {
    use super::{NULL, Reference};

    #[test]
    fn a_reference_survives_the_stack_and_a_number_is_none() {
        for kind in
            [Reference::Ship, Reference::Group, Reference::Squad, Reference::Curve, Reference::Text, Reference::Other]
        {
            assert_eq!(Reference::from_value(kind(0xAB_CDEF).value()), Some(kind(0xAB_CDEF)));
        }
        assert_eq!(Reference::from_value(7), None);
        assert_eq!(Reference::from_value(NULL), None);
    }
}
