#include "ui/panels/remote_dialog.h"

#include "ui/panels/plain_label.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QDialog>
#include <QDialogButtonBox>
#include <QLineEdit>
#include <QSettings>

namespace ks::ui {

void askForRemote(QWidget* parent, DeviceSession& devices) {
    static constexpr const char* historyKey = "devices/remoteCommands";
    auto* dialog = new QDialog(parent);
    dialog->setObjectName("Add remote device");
    dialog->setWindowTitle("Add remote device");
    dialog->setAttribute(Qt::WA_DeleteOnClose);

    auto* command = new QComboBox;
    command->setObjectName("Runner command");
    command->setAccessibleName("Runner command");
    command->setEditable(true);
    command->addItems(QSettings().value(historyKey).toStringList());
    command->lineEdit()->setPlaceholderText("ssh gpu-server kernelscope-runner");
    command->setMinimumContentsLength(52);
    command->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);

    auto* help =
        new PlainLabel("Any launcher that passes standard input and output will do: ssh, srun or docker exec -i. "
                       "It must not ask for a password. The command starts without a shell; put double quotes "
                       "around a word that has spaces.",
                       Tone::Muted);
    help->setWordWrap(true);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    buttons->addButton("&Connect", QDialogButtonBox::AcceptRole);

    auto* column = new QVBoxLayout(dialog);
    column->addWidget(new PlainLabel("The command that starts kernelscope-runner on the other machine:"));
    column->addWidget(command);
    column->addWidget(help);
    column->addWidget(buttons);

    QObject::connect(buttons, &QDialogButtonBox::accepted, dialog, &QDialog::accept);
    QObject::connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::reject);
    QObject::connect(dialog, &QDialog::accepted, &devices, [command, &devices] {
        constexpr int remembered = 10;
        const QString typed = command->currentText().trimmed();
        if (typed.isEmpty())
            return;
        QStringList history = QStringList(typed) + QSettings().value(historyKey).toStringList();
        history.removeDuplicates();
        QSettings().setValue(historyKey, history.mid(0, remembered));
        devices.addRemote(typed.toStdString());
    });
    dialog->open();
}

} // namespace ks::ui
