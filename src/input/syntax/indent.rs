//! Normalizes indentation. Only a line that opens a nested value can have lines under it, so an
//! extra space or a tab among spaces changes nothing.

/// The indent levels in use, outermost first, each as its raw column and its column in the YAML.
#[derive(Default)]
pub struct IndentStack {
    raw_and_yaml_columns: Vec<(usize, usize)>,
    /// Whether the last line ended in a colon or a dash.
    expects_nested_value: bool,
}

impl IndentStack {
    /// Returns the YAML column for a key whose raw column is `raw_indent`.
    pub fn align_key_indent(&mut self, raw_indent: usize) -> usize {
        while self.raw_and_yaml_columns.len() > 1 && self.is_nearer_to_outer_level(raw_indent) {
            self.raw_and_yaml_columns.pop();
            self.expects_nested_value = false;
        }
        match self.raw_and_yaml_columns.last() {
            None => self.raw_and_yaml_columns.push((raw_indent, 0)),
            Some(&(raw_column, yaml_column))
                if self.expects_nested_value && raw_indent > raw_column =>
            {
                self.raw_and_yaml_columns.push((raw_indent, yaml_column + 2));
            }
            Some(_) => {}
        }
        self.raw_and_yaml_columns.last().map_or(0, |indent_level| indent_level.1)
    }

    fn is_nearer_to_outer_level(&self, raw_indent: usize) -> bool {
        let [(outer_column, _), (inner_column, _)] =
            self.raw_and_yaml_columns[self.raw_and_yaml_columns.len() - 2..]
        else {
            return false;
        };
        raw_indent <= outer_column
            || (raw_indent < inner_column
                && raw_indent - outer_column == 1
                && inner_column - raw_indent > 1)
    }

    /// Returns the YAML column for a dash, which never aligns with the previous item's keys.
    pub fn align_list_item_indent(&mut self, raw_indent: usize) -> usize {
        if !self.expects_nested_value
            && self
                .raw_and_yaml_columns
                .last()
                .is_some_and(|indent_level| raw_indent < indent_level.0)
            && self.raw_and_yaml_columns.len() > 2
        {
            self.raw_and_yaml_columns.pop();
        }
        self.align_key_indent(raw_indent)
    }

    /// Records that an item's first key is `bullet_width` columns after its dash.
    pub fn push_item_key_level(&mut self, bullet_width: usize) {
        let (raw_indent, yaml_column) =
            self.raw_and_yaml_columns.last().copied().unwrap_or_default();
        self.raw_and_yaml_columns.push((raw_indent + bullet_width, yaml_column + 2));
    }

    pub fn set_expects_nested_value(&mut self, expects_nested_value: bool) {
        self.expects_nested_value = expects_nested_value;
    }

    /// Returns the YAML column for the rest of a value, if a line at `raw_indent` is inside any key.
    pub fn align_continuation_indent(&self, raw_indent: usize) -> Option<usize> {
        let is_under_key = self
            .raw_and_yaml_columns
            .first()
            .is_none_or(|indent_level| raw_indent > indent_level.0);
        is_under_key.then(|| self.get_nested_column())
    }

    pub fn get_nested_column(&self) -> usize {
        self.raw_and_yaml_columns.last().map_or(0, |indent_level| indent_level.1 + 2)
    }
}
