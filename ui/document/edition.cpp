#include "ui/document/edition.h"

#include "ui/document/document.h"
#include "ui/document/run_keys.h"

namespace shardlab::ui {

std::string editionOf(const Document& document)
{
    return document.text() + stampOfFiles(document.outline(), document.file().parent_path());
}

} // namespace shardlab::ui
