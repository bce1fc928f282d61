//! Reads an accessor's numbers, whatever type they are stored in. The gltf crate cannot read quantised ones.

use crate::source::{Source, broken};
use gltf::accessor::{Accessor, DataType, sparse::IndexType};
use sortie_sdk::prelude::*;

/// How an accessor's items are stored.
#[derive(Clone, Copy)]
struct Layout {
    data_type: DataType,
    is_normalised: bool,
    /// How many numbers are in each item.
    width: usize,
}

impl Layout {
    /// The number at the start of some bytes.
    fn number(self, bytes: &[u8]) -> f64 {
        let (number, most): (f64, f64) = match self.data_type {
            DataType::I8 => (bytes[0].cast_signed().into(), i8::MAX.into()),
            DataType::U8 => (bytes[0].into(), u8::MAX.into()),
            DataType::I16 => (i16::from_le_bytes([bytes[0], bytes[1]]).into(), i16::MAX.into()),
            DataType::U16 => (u16::from_le_bytes([bytes[0], bytes[1]]).into(), u16::MAX.into()),
            DataType::U32 => (u32::from_le_bytes([bytes[0], bytes[1], bytes[2], bytes[3]]).into(), u32::MAX.into()),
            DataType::F32 => return f32::from_le_bytes([bytes[0], bytes[1], bytes[2], bytes[3]]).into(),
        };
        if self.is_normalised { (number / most).max(-1.0) } else { number }
    }
}

fn cut_short() -> Error {
    broken("an accessor in it reaches past the end of its data")
}

impl Source {
    fn accessor(&self, index: usize) -> Result<Accessor<'_>> {
        let accessor =
            self.document.accessors().nth(index).ok_or_else(|| broken("it names an accessor that it lacks"))?;
        // One with no view could claim any length, with no data behind it.
        if accessor.count() > self.data_size {
            return Err(broken("it claims more data than it holds"));
        }
        Ok(accessor)
    }

    /// Each item of an accessor. Where its items have fewer than `N` numbers, as a colour may, the rest are 1.
    pub fn read<const N: usize>(&self, index: usize) -> Result<Vec<[f32; N]>> {
        self.read_as(index, |number| number as f32)
    }

    /// The numbers of an accessor that has one in each item.
    pub fn read_scalars(&self, index: usize) -> Result<Vec<f32>> {
        Ok(self.read::<1>(index)?.into_flattened())
    }

    pub fn read_indices(&self, index: usize) -> Result<Vec<u32>> {
        Ok(self.read_as::<u32, 1>(index, |number| number as u32)?.into_flattened())
    }

    fn read_as<T: Copy, const N: usize>(&self, index: usize, convert: impl Fn(f64) -> T) -> Result<Vec<[T; N]>> {
        let accessor = self.accessor(index)?;
        let width = accessor.dimensions().multiplicity();
        if width != N && (width, N) != (3, 4) {
            return Err(broken(format_args!("its accessor {index} has {width} numbers where {N} belong")));
        }
        let layout = Layout { data_type: accessor.data_type(), is_normalised: accessor.normalized(), width };
        let mut items = match accessor.view() {
            Some(view) => self.unpack(&view, accessor.offset(), accessor.count(), layout, &convert)?,
            None => vec![[convert(0.0); N]; accessor.count()],
        };

        let Some(sparse) = accessor.sparse() else { return Ok(items) };
        let (places, values) = (sparse.indices(), sparse.values());
        let data_type = match places.index_type() {
            IndexType::U8 => DataType::U8,
            IndexType::U16 => DataType::U16,
            IndexType::U32 => DataType::U32,
        };
        let place_layout = Layout { data_type, is_normalised: false, width: 1 };
        let places = self.unpack(&places.view(), places.offset(), sparse.count(), place_layout, |at| at as usize)?;
        let values = self.unpack(&values.view(), values.offset(), sparse.count(), layout, &convert)?;
        for ([place], value) in places.into_iter().zip(values) {
            *items.get_mut(place).ok_or_else(cut_short)? = value;
        }
        Ok(items)
    }

    fn unpack<T: Copy, const N: usize>(
        &self,
        view: &gltf::buffer::View,
        offset: usize,
        count: usize,
        layout: Layout,
        convert: impl Fn(f64) -> T,
    ) -> Result<Vec<[T; N]>> {
        let number_size = layout.data_type.size();
        let item_size = number_size * layout.width;
        let stride = view.stride().unwrap_or(item_size).max(1);
        let bytes = self.view(view)?.get(offset..).ok_or_else(cut_short)?;
        if count > 0 && (count - 1).saturating_mul(stride).saturating_add(item_size) > bytes.len() {
            return Err(cut_short());
        }
        let mut items = vec![[convert(1.0); N]; count];
        for (index, item) in items.iter_mut().enumerate() {
            for (axis, number) in item.iter_mut().take(layout.width).enumerate() {
                *number = convert(layout.number(&bytes[index * stride + axis * number_size..]));
            }
        }
        Ok(items)
    }
}
