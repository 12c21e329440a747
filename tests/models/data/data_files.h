#pragma once

#include <QFile>
#include <QTemporaryDir>

#include <fmt/core.h>

#include <filesystem>

/// A folder of data files that goes when the test ends.
struct DataFiles {
    QTemporaryDir folder;

    std::filesystem::path save(const QByteArray& bytes, const char* name = "data.csv") const
    {
        QFile file(folder.filePath(name));
        if (!file.open(QIODevice::WriteOnly) || file.write(bytes) != bytes.size())
            qFatal("cannot write the data file");
        return file.filesystemFileName();
    }
};

template <class Row>
QByteArray table(const char* header, int rows, Row row)
{
    std::string text = header;
    for (int index = 0; index < rows; ++index)
        (text += '\n') += row(index);
    return QByteArray::fromStdString(text);
}
