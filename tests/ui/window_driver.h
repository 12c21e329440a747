#pragma once

#include "tests/ui/small_scenario.h"
#include "ui/window/main_window.h"

#include <QAbstractButton>
#include <QApplication>
#include <QFileDialog>
#include <QLineEdit>
#include <QMenu>
#include <QMessageBox>
#include <QSettings>
#include <QTest>

namespace shardlab::ui {

inline constexpr int patience = 120'000;

/// Acts on the next menu or dialog of a kind, from inside its event loop.
template <class Popup>
void whenShown(std::function<void(Popup&)> act)
{
    auto* timer = new QTimer(qApp);
    timer->callOnTimeout([timer, act = std::move(act)] {
        QWidget* top = QApplication::activePopupWidget();
        if (auto* popup = qobject_cast<Popup*>(top != nullptr ? top : QApplication::activeModalWidget())) {
            timer->stop();
            act(*popup);
        }
    });
    timer->start(5);
}

inline void answer(QMessageBox::StandardButton button)
{
    whenShown<QMessageBox>([button](QMessageBox& box) { QTest::mouseClick(box.button(button), Qt::LeftButton); });
}

inline void chooseFile(const std::filesystem::path& file)
{
    whenShown<QFileDialog>([file](QFileDialog& dialog) {
        auto* name = dialog.findChild<QLineEdit*>("fileNameEdit");
        name->setText(QString::fromStdString(file.string()));
        QTest::keyClick(name, Qt::Key_Return);
    });
}

/// Works a window with mouse and keyboard.
class WindowDriver : public QObject {
protected:
    WindowDriver()
    {
        QCoreApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
        QCoreApplication::setOrganizationName("Shardlab");
        QSettings::setPath(QSettings::NativeFormat, QSettings::UserScope, (m_folder / "settings").c_str());
    }

    /// Any window before it goes without being closed, as in a crash.
    void startWindow()
    {
        m_window.reset();
        m_window = std::make_unique<MainWindow>();
        m_window->resize(1280, 720);
        m_window->show();
        QVERIFY(QTest::qWaitForWindowActive(m_window.get()));
    }

    /// In a new window with no remembered settings.
    void openSmallScenario()
    {
        QSettings().clear();
        startWindow();
        document().open(m_folder.write("shop.toml", smallScenario));
        settle();
    }

    /// Finds a control as a screen reader would.
    template <class Widget = QAbstractButton>
    Widget* named(const QString& name)
    {
        for (QWidget* any : m_window->findChildren<QWidget*>()) {
            auto* widget = dynamic_cast<Widget*>(any);
            if (widget != nullptr && widget->isVisible() && widget->accessibleName() == name)
                return widget;
        }
        qFatal("Nothing is named %s", qPrintable(name));
    }

    void click(const QString& name) { QTest::mouseClick(named(name), Qt::LeftButton); }

    void press(const QKeySequence& keys)
    {
        m_window->activateWindow();
        QTRY_COMPARE(QApplication::activeWindow(), m_window.get());
        QTest::keySequence(m_window.get(), keys);
    }

    template <class Widget>
    void enter(const QString& name, const QString& text)
    {
        auto* field = named<Widget>(name);
        field->setFocus();
        field->selectAll();
        QTest::keyClicks(field, text);
        QTest::keyClick(field, Qt::Key_Return);
    }

    void chooseFrom(const QString& button, const QString& item)
    {
        whenShown<QMenu>([item](QMenu& menu) {
            const QList<QAction*> actions = menu.actions();
            QAction* action = *std::ranges::find(actions, item, &QAction::text);
            QTest::mouseClick(&menu, Qt::LeftButton, {}, menu.actionGeometry(action).center());
        });
        click(button);
    }

    static QString noticesOf(const QWidget& window)
    {
        QString text;
        for (const QWidget* bar : window.findChildren<QWidget*>("notice"))
            text += bar->isHidden() ? QString() : bar->accessibleName();
        return text;
    }

    QString notices() { return noticesOf(*m_window); }
    Document& document() { return m_window->document(); }
    const DesignResult& result(std::size_t design) { return document().runner().results()->designs.at(design); }
    void settle() { QTRY_COMPARE_WITH_TIMEOUT(document().runner().state(), Runner::State::UpToDate, patience); }

    Folder m_folder;
    std::unique_ptr<MainWindow> m_window;
};

} // namespace shardlab::ui
